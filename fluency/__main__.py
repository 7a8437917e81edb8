from fluency.cli import main

main()
