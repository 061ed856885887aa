//go:build web

package source

import "syscall/js"

// decodeAs uses the browser's own tables, which would otherwise be half a megabyte of the download.
func decodeAs(encoding string, raw []byte) (text string, ok bool) {
	defer func() { _ = recover() }() // the browser throws at a name that it does not know
	array := js.Global().Get("Uint8Array").New(len(raw))
	js.CopyBytesToJS(array, raw)
	return js.Global().Get("TextDecoder").New(encoding).Call("decode", array).String(), true
}
