package files

import "syscall/js"

var (
	guarded bool
	hold    = js.FuncOf(func(_ js.Value, args []js.Value) any { return args[0].Call("preventDefault") })
)

// guardPage has the browser ask before it closes the page, for as long as there is unsaved work.
func guardPage(unsaved bool) {
	if unsaved != guarded {
		guarded = unsaved
		js.Global().Call(map[bool]string{true: "addEventListener", false: "removeEventListener"}[unsaved], "beforeunload", hold)
	}
}
