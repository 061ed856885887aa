// Command hashes plays every shipped scene and prints its hash each second.
// Its test builds it for other CPUs and compares what they print.
package main

import (
	"fmt"
	"io"
	"log"
	"os"

	"sightline/ai"
	"sightline/sandbox"
	"sightline/scenes"
)

func main() {
	if err := play(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func play(out io.Writer) error {
	for _, listing := range scenes.Shipped() {
		doc, err := scenes.OpenShipped(listing.Name)
		if err != nil {
			return err
		}
		scene, err := doc.Resolve()
		if err != nil {
			return err
		}
		w := sandbox.New(scene, sandbox.Options{})
		for last := ai.Ticks(scene.Duration); w.Tick() <= last; w.Step() {
			if w.Tick()%ai.TickRate == 0 || w.Tick() == last {
				fmt.Fprintf(out, "%s tick %d: %016x\n", listing.Name, w.Tick(), w.Hash())
			}
		}
	}
	return nil
}
