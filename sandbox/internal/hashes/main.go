// Command hashes plays every shipped scene and some random side views, and prints the hash each second.
// Its test builds it for other CPUs and compares what they print.
package main

import (
	"fmt"
	"io"
	"log"
	"os"

	"sightline/ai"
	"sightline/sandbox"
	"sightline/sandbox/internal/scenetest"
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
		if err := playOne(out, listing.Name, doc); err != nil {
			return err
		}
	}
	// These have pushes, crates, coins and falls in more ways than the shipped scenes do.
	for seed := range uint64(4) {
		name := fmt.Sprint("side-view-", seed)
		doc, err := scenes.ParseDocument(name+".yaml", []byte(scenetest.RandomSide(seed)))
		if err != nil {
			return err
		}
		if err := playOne(out, name, doc); err != nil {
			return err
		}
	}
	return nil
}

func playOne(out io.Writer, name string, doc *scenes.Document) error {
	scene, err := doc.Resolve()
	if err != nil {
		return err
	}
	w := sandbox.New(scene, sandbox.Options{})
	for last := ai.Ticks(scene.Duration); w.Tick() <= last; w.Step() {
		if w.Tick()%ai.TickRate == 0 || w.Tick() == last {
			fmt.Fprintf(out, "%s tick %d: %016x\n", name, w.Tick(), w.Hash())
		}
	}
	return nil
}
