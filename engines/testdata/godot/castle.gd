# Builds tile maps.

const Build = preload("build.gd")

const BLOCK = 0
const WEDGE = 1
const ATLAS = 2


static func tile_set():
	var picture = Image.new()
	picture.create(64, 32, false, Image.FORMAT_RGB8)
	var texture = ImageTexture.new()
	texture.create_from_image(picture)
	var tiles = TileSet.new()
	for tile in [BLOCK, WEDGE, ATLAS]:
		tiles.create_tile(tile)
		tiles.tile_set_texture(tile, texture)
		tiles.tile_set_region(tile, Rect2(0, 0, 64 if tile == ATLAS else 32, 32))
	tiles.tile_add_shape(BLOCK, polygon([Vector2(0, 0), Vector2(32, 0), Vector2(32, 32), Vector2(0, 32)]), Transform2D())
	tiles.tile_add_shape(WEDGE, polygon([Vector2(0, 0), Vector2(24, 0), Vector2(0, 12)]), Transform2D(0.0, Vector2(3, 5)), true)
	tiles.tile_set_tile_mode(ATLAS, TileSet.ATLAS_TILE)
	tiles.autotile_set_size(ATLAS, Vector2(32, 32))
	var plank = RectangleShape2D.new()
	plank.extents = Vector2(12, 4)
	tiles.tile_add_shape(ATLAS, plank, Transform2D(0.0, Vector2(14, 8)), false, Vector2(1, 0))
	return tiles


static func polygon(points):
	var shape = ConvexPolygonShape2D.new()
	shape.points = PoolVector2Array(points)
	return shape


# Returns a map with a block for each # of some rows.
static func map(name, rows):
	var map = TileMap.new()
	map.name = name
	map.cell_size = Vector2(32, 32)
	map.tile_set = tile_set()
	for y in range(rows.size()):
		for x in range(rows[y].length()):
			if rows[y][x] == "#":
				map.set_cell(x, y, BLOCK)
	return map
