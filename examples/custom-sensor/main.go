// Custom-sensor is Sightline with one more kind of sensor, written in Go.
//
//	go run ./examples/custom-sensor examples/custom-sensor/lobby.yaml
package main

import "sightline/ui/cli"

func main() { cli.Main() }
