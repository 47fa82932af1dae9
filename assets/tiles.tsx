<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="8" columns="8">
 <image source="tiles.png" width="128" height="16"/>
 <tile id="0">
  <properties>
   <property name="solido" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="solido" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2">
  <objectgroup draworder="index">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3">
  <properties>
   <property name="unaVia" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="4" type="coin">
  <animation>
   <frame tileid="4" duration="300"/>
   <frame tileid="5" duration="150"/>
  </animation>
 </tile>
</tileset>
