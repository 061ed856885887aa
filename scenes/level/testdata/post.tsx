<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="post" tilewidth="16" tileheight="16" margin="1" spacing="2" tilecount="4" columns="4">
 <image source="sheet.png" width="72" height="18"/>
 <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="2"><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,16 0,16"/></object></objectgroup></tile>
</tileset>
