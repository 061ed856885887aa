package model

// LimitBytes lowers the most that the list's recordings may take.
func (s *Stage) LimitBytes(n int64) { s.maxBytes = n }
