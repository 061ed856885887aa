package analysis

import "sightline/scenes"

// Unscripted returns a scene without the lines of its script that direct an object, so that a player can take it over.
func Unscripted(scene *scenes.Scene, id string) (*scenes.Scene, error) {
	return scene.Set(scene.Path("", "script"), scriptWithout(scene, id))
}
