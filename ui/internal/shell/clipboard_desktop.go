//go:build !js

package shell

import system "github.com/atotto/clipboard"

func readSystemClipboard() (string, error) { return system.ReadAll() }

func writeSystemClipboard(text string) error { return system.WriteAll(text) }
