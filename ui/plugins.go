package ui

import (
	"sightline/ui/internal/agenttable"
	"sightline/ui/internal/analyst"
	"sightline/ui/internal/debugger"
	"sightline/ui/internal/desk"
	"sightline/ui/internal/drive"
	"sightline/ui/internal/exporter"
	"sightline/ui/internal/inspector"
	"sightline/ui/internal/live"
	"sightline/ui/internal/outliner"
	"sightline/ui/internal/problems"
	"sightline/ui/internal/runlist"
	"sightline/ui/internal/tools"
	"sightline/ui/internal/transport"
	"sightline/ui/internal/variants"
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
	variants.Install,
	exporter.Install,
	debugger.Install,
	analyst.Install,
	agenttable.Install,
	live.InstallBlackboard,
	problems.Install,
	live.InstallProfiler,
}
