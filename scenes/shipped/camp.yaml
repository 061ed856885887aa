sightline: 1
name: Camp
caption: >-
  The mage pulls the pack, the tank taunts it off her, and the healer keeps him up. Select the ogre and open Why to see who is
  about to take over. Scouts who can't cross the river give up and heal. Drive the mage with W, A, S and D; X casts.
seed: 2
duration: 40
layers: [wall, water, character]
attitudes:
  boars: {heroes: neutral, raiders: neutral}

archetypes:
  rock: {layer: wall}
  tent: {layer: wall, shape: {polygon: [[-1.3, -1], [1.3, -1], [0, 1.2]]}, color: "#7a6648"}
  body: {shape: {circle: 0.4}, layer: character, corpse: true}
  raider:
    extend: body
    team: raiders
    speed: 1.6
    health: 40
    behavior: {chase_pace: 1.8}
    attack: {damage: 3}
    threat: {switch_margin: 0.1}
    sensors:
      eyes: {type: optical, range: 5, fov: 200, interval: 0.1, only: enemies}
  camper: {extend: raider, pack: camp, leash: {radius: 17, heal: true, invulnerable: true}}
  # Their round is longer than their leash, so it is measured from where a fight begins.
  scout: {extend: raider, health: 60, notices: [bodies], leash: {radius: 8, anchor: engagement, give_up_after: 3, heal: true}}
  hero: {extend: body, team: heroes, speed: 2.5}

objects:
  - {id: cliffs, archetype: rock, shape: {polyline: [[-15, -8], [15, -8], [15, 12], [-15, 12], [-15, -8]]}}
  - {id: river, at: [0, 6.5], shape: {box: [30, 2.4]}, layer: water, height: 0.1, color: "#3f76a8", label: River}
  - {id: tent-1, archetype: tent, at: [-12, 2.5]}
  - {id: tent-2, archetype: tent, at: [-12.3, -4.5], facing: 20}
  - {id: boulder, archetype: rock, at: [-3, -5.5], shape: {circle: 0.9}}

  - {id: ogre, archetype: camper, at: [-9, -1], shape: {circle: 0.7}, health: 480, attack: {damage: 12, cooldown: 1.5}}
  - {id: grub, archetype: camper, at: [-10, 1.5], facing: -30}
  - {id: snik, archetype: camper, at: [-9.5, -3.5], facing: 30}
  - {id: chief, archetype: scout, at: [-10, 10], speed: 0.7, behavior: {chase_pace: 4}, patrol: [[12, 10], [-12, 10]], buff: {radius: 1, grace: 1, column: {defence: 2}}}
  - {id: runner, archetype: scout, at: [-11.5, 10], party: {leader: chief, formation: column}}
  - {id: lookout, archetype: raider, at: [13.5, 9], facing: 90, health: 20}
  - {id: boar, archetype: raider, team: boars, at: [11.5, -5], facing: 150, health: 30}

  - id: tank
    archetype: hero
    at: [2, -1]
    facing: 180
    health: 120
    threat_factor: 2
    attack: {damage: 6}
    sensors:
      eyes: {type: optical, range: 4, fov: 360, interval: 0.1, only: enemies, alerts: {instant: combat}}
  - {id: healer, archetype: hero, at: [6, 1], facing: 200, health: 50, threat_factor: 0.5}
  - id: mage
    archetype: hero
    tags: [player]
    health: 60
    attack: {damage: 20, range: 9, cooldown: 1}
    path: [[0, 2, -3], [1.5, -1, -2.5], [2.2, -1, -2.5], [5, 5.5, -3], [22, 5.5, -3], [25.5, 7, 3.5], [33, 7, 3.5], [35, 8, -1]]

script:
  - {at: 2, attack: {object: mage, target: ogre}}       # the pull
  - {at: 6, attack: {object: mage, target: grub}}
  - {at: 7, attack: {object: mage, target: grub}}
  - {at: 8, attack: {object: mage, target: snik}}
  - {at: 9, attack: {object: mage, target: snik}}
  - {at: 10, attack: {object: mage, target: ogre}}
  - {at: 11, attack: {object: mage, target: ogre}}
  - {at: 12, set: {mage.attack.damage: 200}}            # a fireball, which is too much for the tank to hold
  - {at: 12, attack: {object: mage, target: ogre}}
  - {at: 12, set: {mage.attack.damage: 20}}
  - {at: 16, attack: {object: mage, target: ogre}}
  - {at: 17, attack: {object: mage, target: ogre}}
  - {at: 18, attack: {object: mage, target: ogre}}
  - {at: 19, attack: {object: mage, target: ogre}}
  - {at: 20, attack: {object: mage, target: ogre}}
  - {at: 21, attack: {object: mage, target: ogre}}
  - {at: 26, attack: {object: mage, target: chief}}     # across the river
  - {at: 32, attack: {object: mage, target: lookout}}   # whose body the scouts find
  - {at: 36, attack: {object: mage, target: boar}}      # who had no quarrel with her

on:
  - {event: detected, object: tank, do: [{taunt: {object: $target, source: tank, for: 2}}]}
  - {event: damaged, object: tank, after: 1, do: [{heal: {object: tank, amount: 8, source: healer}}]}
  # Once the ogre strikes the mage, she knocks it back and the tank taunts it.
  - event: attack
    object: ogre
    target: mage
    do: [{push: {object: ogre, by: [-2, 0.5]}}, {taunt: {object: ogre, source: tank, for: 3}}]

notes:
  - {at: [-10, -6.8], text: "The camp: one pack"}
  - {at: [0, 11.3], text: Scouts on the far bank}

expect:
  - {name: one spell pulls the whole pack, object: snik, targets: mage, from: 2, to: 2.2}
  - {name: the tank holds the ogre, object: ogre, targets: tank, always: true, from: 6, to: 11.9}
  - {name: the fireball takes it off him, object: ogre, targets: mage, from: 12, to: 12.1}
  - {name: a taunt wins it back, object: ogre, targets: tank, always: true, from: 15.5, to: 18}
  - {name: the healer keeps the tank up, object: tank, health: {min: 70}}
  - {name: and is left alone, object: healer, health: {min: 50}}
  - {name: the ogre falls, object: ogre, event: died, to: 25}
  - {name: the scouts find no way over and give up, object: chief, event: leash_broken, from: 28, to: 33}
  - {name: a reset heals them, object: chief, health: {min: 60}, from: 33}
  - {name: they find the lookout, object: chief, event: noticed, from: 32}
  - {name: the boar minds nobody, object: boar, never_exceeds: unaware, to: 35.9}
  - {name: until it is hurt, object: boar, targets: mage, from: 36}
