//go:build !js

package files

// guardPage has a browser ask before it closes the page. A window asks by itself.
func guardPage(bool) {}
