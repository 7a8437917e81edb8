"""Runs a mini-program from its source, in Chromium. It says what it saw, and gives no verdict.

`driver.Simulator` opens a project, and each of its sessions is one user's phone. The TypeScript in `runtime/` is the
part that runs in the browser.
"""
