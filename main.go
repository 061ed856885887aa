//go:build !web

// Sightline is a sandbox and debugger for the perception of 2D game AI.
package main

import "sightline/ui/cli"

func main() { cli.Main() }
