package shell

import (
	"syscall/js"
	"testing/fstest"
)

// picked holds what the user has chosen, until the next frame takes it.
var picked = make(chan []File, 1)

// PickFiles shows the browser's own file chooser. What is chosen arrives as if it had been dropped.
func PickFiles() {
	document := js.Global().Get("document")
	chooser := document.Call("getElementById", "chooser")
	if chooser.IsNull() {
		chooser = document.Call("createElement", "input")
		chooser.Set("id", "chooser")
		chooser.Set("type", "file")
		chooser.Set("multiple", true)
		chooser.Set("hidden", true)
		chooser.Set("onchange", js.FuncOf(func(js.Value, []js.Value) any {
			list := js.Global().Get("Array").Call("from", chooser.Get("files"))
			chooser.Set("value", "") // so that the same file can be chosen again
			go func() { picked <- readPicked(list) }()
			return nil
		}))
		document.Get("body").Call("append", chooser)
	}
	chooser.Call("click")
}

// readPicked reads an array of the browser's files. One that can't be read is listed, and fails when it is opened.
func readPicked(list js.Value) (files []File) {
	contents := fstest.MapFS{}
	for i := range list.Length() {
		name := list.Index(i).Get("name").String()
		if buffer, ok := Await(list.Index(i).Call("arrayBuffer")); ok {
			data := make([]byte, buffer.Get("byteLength").Int())
			js.CopyBytesToGo(data, js.Global().Get("Uint8Array").New(buffer))
			contents[name] = &fstest.MapFile{Data: data}
		}
		files = append(files, File{Name: name, FS: contents})
	}
	return files
}

func takePicked() []File {
	select {
	case files := <-picked:
		return files
	default:
		return nil
	}
}

// Await waits for a promise, and reports whether it was kept. It must not be called from a JavaScript callback.
func Await(promise js.Value) (result js.Value, ok bool) {
	settled := make(chan bool, 1)
	settle := func(kept bool) js.Func {
		return js.FuncOf(func(_ js.Value, args []js.Value) any {
			result = args[0]
			settled <- kept
			return nil
		})
	}
	kept, broken := settle(true), settle(false)
	defer kept.Release()
	defer broken.Release()
	promise.Call("then", kept, broken)
	ok = <-settled
	return result, ok
}
