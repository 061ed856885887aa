package setting

// Named is one entry of a [Map].
type Named[T any] struct {
	Name  string
	Value T
}

// Map is a setting whose keys the designer chooses. It keeps the file's order.
type Map[T any] []Named[T]

// Get returns the value under name.
func (m Map[T]) Get(name string) (value T, found bool) {
	for i := range m {
		if m[i].Name == name {
			return m[i].Value, true
		}
	}
	return value, false
}

// Names returns the keys in order.
func (m Map[T]) Names() []string {
	names := make([]string, len(m))
	for i := range m {
		names[i] = m[i].Name
	}
	return names
}

// isMap lets reflection tell a Map from other slices.
func (Map[T]) isMap() {}
