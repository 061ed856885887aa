package ui

import (
	"sightline/ui/internal/basic"
	"sightline/ui/internal/debugger"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/transport"
)

// plugins lists the parts of the window. Their tabs, tools and menu items show in this order.
var plugins = []desk.Plugin{
	transport.Install,
	basic.Select,
	debugger.Install,
}
