// Package imui is an immediate-mode toolkit for editors: input goes in, draw
// commands come out, and no window is needed.
//
// Each frame, call [Context.Begin], describe the whole interface, and call
// [Context.End]. Values stay with the caller: a control gets a pointer, which may
// be to a copy made this frame, and returns an [Edit]. Lengths are logical points
// from the window's top left.
//
// A control's name is its label and its identity. With the names of the panels,
// sections and scopes round it, it forms a path such as "Inspector/eyes/range",
// which must be unique: wrap repeats in [Context.Scope]. Fields and sliders don't
// show their names; put them in a [Context.Property].
//
// These are the methods of [Context], by task:
//
//   - Divide the window: Bar, Panel, Tabs, Canvas, Floating.
//   - Lay out: Row, Column, Flow, Indent, Area, Width, Height, Flex, Spacer,
//     Space, Separator, Disabled.
//   - Scroll: Scroll, List, Reveal.
//   - Show: Label, Paragraph, Badge, Icon, Progress, Notice, Toast, Tip.
//   - Click: Button, ButtonWith, IconButton, IconToggle, Item, Tree.
//   - Edit: Checkbox, Toggle, Segmented, Slider, Number, TextField, Search,
//     Dropdown, MultiPick, Curve; group them with Property, Mixed and Section.
//   - Menus: Menu, MenuButton, ContextMenu, MenuItem, OpenPopup, Popup, ClosePopup.
//   - Dialogs: Modal, Ask, FileDialog, Palette.
//   - Plot: Plot, Trace, Timeline, Lane.
//   - Keyboard: Shortcut, Shortcuts, KeyHeld, Mods, Typing, FocusNext, Clipboard,
//     SetClipboard.
//   - Make a widget: Next, Remaining, Last, Interact, Over, Holding, Window, Draw, Text, DrawIcon, TipAt,
//     Clip, SetCursor, Scale, and the function [Cut].
//   - Test: Mark, Inspecting, and [Report].
package imui
