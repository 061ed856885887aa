package desktest

// Post is a small scene whose numbers tests can rely on. gus faces the thief from
// 8 m and sees 6 m, so he does not see him; bob faces away.
const Post = `sightline: 1
name: Post
layers: [wall, glass, character]
archetypes:
  guard:                    # what all guards share
    shape: {circle: 0.4}
    layer: character
    team: guards
    sensors:
      eyes: {type: optical, range: 6, fov: 90, interval: 0.1, only: enemies, outputs: {position: last_seen}}
    keys:
      last_seen: {type: vector, temporal: true, duration: 5, validity: has_target}
objects:
  - {id: gus, archetype: guard, at: [-4, 0]}   # by the gate
  - {id: bob, archetype: guard, at: [-4, -5], facing: 180, sensors: {eyes: {range: 3}}}
  - {id: thief, at: [4, 0], shape: {circle: 0.4}, layer: character, team: thieves, tags: [player], speed: 2}
  - {id: gate, at: [6, 0], shape: {box: [0.2, 2]}, layer: wall, door: true}
  - {id: fence, at: [0, 6], shape: {box: [14, 0.4]}, layer: wall}
`

// Room is a Tiled map with a guard, a layer that is marked as collision, and one that is not.
const Room = `<map version="1.10" orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
 <layer id="1" name="Collision" width="4" height="3"><data encoding="csv">1,1,1,1,0,0,0,0,0,0,0,0</data></layer>
 <layer id="2" name="Rocks" width="4" height="3"><data encoding="csv">0,0,0,0,0,0,0,0,1,0,0,1</data></layer>
 <objectgroup id="3" name="Actors"><object id="1" name="gus" class="guard" x="32" y="32"><point/></object></objectgroup>
</map>
`

// Sniffer is a scene whose guard has only a script sensor, Nose, which finds the thief at once.
const Sniffer = `sightline: 1
objects:
  - {id: gus, shape: {circle: 0.4}, team: guards, alert: {time_to_detect: 0.2}, sensors: {nose: {type: script, file: nose.star}}}
  - {id: thief, at: [5, 0], shape: {circle: 0.4}, layer: character, team: thieves}
`

// Nose is the text of nose.star.
const Nose = `settings = {"detects": setting.layers(["character"])}
alerts = True

def update(p, s, state):
    for other in p.overlap(9, s.detects):
        p.detect(other)
`
