package files

import (
	"fmt"
	"io/fs"
	"path"
	"syscall/js"

	"sightline/ui/internal/shell"
)

// The store holds what the window keeps for itself: its layout and its autosaves. Here it is the browser's local
// storage, with paths for keys, and its Web Locks, which a tab holds until it closes.

// storage calls a method of the local storage. It throws when it is full or turned off.
func storage(method string, args ...any) (result js.Value, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("the browser's storage is full or turned off (%v)", thrown)
		}
	}()
	// Reflect.get turns a refusal into an exception that Go can see, which a plain Get does not.
	local := js.Global().Get("Reflect").Call("get", js.Global(), "localStorage")
	return local.Call(method, args...), nil
}

func storeRead(key string, _ int64) ([]byte, error) {
	text, err := storage("getItem", key)
	if err != nil {
		return nil, err
	} else if text.IsNull() {
		return nil, fs.ErrNotExist
	}
	return []byte(text.String()), nil
}

func storeWrite(key string, raw []byte) error {
	_, err := storage("setItem", key, string(raw))
	return err
}

func storeRemove(key string) error {
	_, err := storage("removeItem", key)
	return err
}

func storeList(folder string) (keys []string) {
	for i := 0; ; i++ {
		key, err := storage("key", i)
		if err != nil || key.IsNull() {
			return keys
		}
		if path.Dir(key.String()) == folder {
			keys = append(keys, key.String())
		}
	}
}

// locks is undefined for a page that is served over plain HTTP. The work of every tab is then offered.
var locks = js.Global().Get("navigator").Get("locks")

func storeLock(name string) (release func(), err error) {
	if !locks.Truthy() {
		return func() {}, nil
	}
	var resolve js.Value
	keep := js.FuncOf(func(_ js.Value, args []js.Value) any {
		resolve = args[0]
		return nil
	})
	defer keep.Release()
	// The lock is held until this promise is resolved.
	promises := js.Global().Get("Promise")
	held := promises.New(keep)
	locks.Call("request", name, promises.Get("resolve").Call("bind", promises, held))
	return func() { resolve.Invoke() }, nil
}

func storeLocked(name string) bool {
	if !locks.Truthy() {
		return false
	}
	state, ok := shell.Await(locks.Call("query"))
	for i := 0; ok && i < state.Get("held").Length(); i++ {
		if state.Get("held").Index(i).Get("name").String() == name {
			return true
		}
	}
	return false
}
