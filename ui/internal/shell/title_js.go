package shell

import "syscall/js"

// setTitle names the browser's tab, which Ebitengine leaves alone.
func setTitle(title string) { js.Global().Get("document").Set("title", title) }
