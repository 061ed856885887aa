package shell

import "errors"

// A browser's clipboard answers only later and after a prompt, so the web build
// keeps its own.

func readSystemClipboard() (string, error) { return "", errors.ErrUnsupported }

func writeSystemClipboard(string) error { return errors.ErrUnsupported }
