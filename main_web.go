//go:build web

package main

import (
	"context"
	"log"

	"sightline/ui"
)

// A page has no command line, and leaving that out saves a browser a sixth of its download.
func main() {
	if err := ui.Run(context.Background(), ui.Options{}); err != nil {
		log.Fatal(err)
	}
}
