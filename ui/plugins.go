package ui

import (
	"sightline/ui/internal/analyst"
	"sightline/ui/internal/debugger"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/drive"
	"sightline/ui/internal/inspector"
	"sightline/ui/internal/live"
	"sightline/ui/internal/outliner"
	"sightline/ui/internal/problems"
	"sightline/ui/internal/runlist"
	"sightline/ui/internal/tools"
	"sightline/ui/internal/transport"
)

// plugins lists the parts of the window. Their tabs, tools and menu items show in this order.
var plugins = []desk.Plugin{
	transport.Install,
	drive.Install,
	outliner.Install,
	runlist.Install,
	inspector.Install,
	live.Install,
	tools.Install,
	debugger.Install,
	analyst.Install,
	live.InstallBlackboard,
	problems.Install,
	live.InstallProfiler,
}
