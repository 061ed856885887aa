# The game's characters. Open this file in Sightline to tune them, and then write the export that the game embeds:
#   sightline export guards.yaml --samples 0 -o guards.json
sightline: 1
name: The library game's cast
layers: [wall, character]
level: practice.yaml
archetypes:
  thief: {shape: {circle: 0.4}, layer: character, team: thieves, speed: 2.2, health: 30}
  guard:
    shape: {circle: 0.4}
    layer: character
    team: guards
    speed: 1.6
    sensors:
      eyes: {type: optical, range: 7, fov: 80, interval: 0.1, only: enemies}
      ears: {type: auditory, range: 12, interval: 0.1, muffled_by: {wall: 0.7}}
    alert: {time_to_detect: 0.8, hold: {combat: 3}}
    behavior: {investigate_at: suspicious, chase_pace: 1.8}
    shout: 12
    leash: 11
