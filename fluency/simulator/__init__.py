"""Runs a mini-program from its source, in Chromium. It says what it saw, and gives no verdict.

`world` is what a plan says of the app's surroundings. `driver.Simulator` opens a project, and each of its sessions
is one user's phone. The TypeScript in `runtime/` is the part that runs in the browser.
"""
