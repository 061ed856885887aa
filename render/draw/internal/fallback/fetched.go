//go:build web

package fallback

import (
	"image"
	"syscall/js"
)

// Outlines returns an OpenType file, or nil if it could not be had.
func Outlines() []byte { return fetch(OutlinesFile) }

var sheet Sheet

// Bitmap returns a character as wide as its advance, with its origin on the baseline. It is nil if there is none.
func Bitmap(r rune) *image.Alpha {
	if sheet == nil {
		sheet = append(Sheet{}, fetch(SheetFile)...)
	}
	return sheet.Bitmap(r)
}

// fetch waits for a file, which the page has usually got by then. Text is thus never measured in the wrong font.
func fetch(name string) []byte {
	arrived := make(chan js.Value, 1)
	receive := js.FuncOf(func(_ js.Value, args []js.Value) any {
		arrived <- args[0]
		return nil
	})
	defer receive.Release()
	js.Global().Call("sightlineFile", name).Call("then", receive)
	array := <-arrived
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}
