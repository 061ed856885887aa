// Pack writes the web build's fallback fonts into the folder that it is given.
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"

	"sightline/internal/atomicfile"
	"sightline/render/draw/internal/fallback"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: pack FOLDER")
	}
	err := errors.Join(
		atomicfile.Write(filepath.Join(os.Args[1], fallback.OutlinesFile), fallback.Outlines()),
		atomicfile.Write(filepath.Join(os.Args[1], fallback.SheetFile), fallback.NewSheet()))
	if err != nil {
		log.Fatal(err)
	}
}
