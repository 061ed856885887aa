package desk

import (
	"bytes"
	"io"
	"path"
	"syscall/js"
)

// InBrowser says that there is no disk: files come by drop and leave as downloads.
const InBrowser = true

// WriteFile hands a file to the browser as a download.
func WriteFile(name string, write func(io.Writer) error) error {
	var content bytes.Buffer
	if err := write(&content); err != nil {
		return err
	}
	page := js.Global()
	array := page.Get("Uint8Array").New(content.Len())
	js.CopyBytesToJS(array, content.Bytes())
	link := page.Get("document").Call("createElement", "a")
	address := page.Get("URL").Call("createObjectURL", page.Get("Blob").New([]any{array}))
	link.Set("href", address)
	link.Set("download", path.Base(name))
	link.Call("click")
	const minute = 60_000 // the download has begun by then
	page.Call("setTimeout", page.Get("URL").Get("revokeObjectURL").Call("bind", page.Get("URL"), address), minute)
	return nil
}
