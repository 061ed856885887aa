// Package model is what the window knows, with nothing of how it looks.
//
//   - What is open and how to change it: [Stage], over a [Draft] and a list of [Run]s.
//   - What an answer is about: [Subject].
//   - What is picked, hidden or locked: [Selection].
//   - Where the canvas looks and what it shows: [View].
//   - Work that must not stall the window: [Jobs] and [Start].
//
// Everything is for the window's goroutine, except the work that a job does.
package model
