"""A tester's CSV file or workbook, read as tables whose rows are turns."""
