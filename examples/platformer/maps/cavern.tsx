<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="cavern" tilewidth="16" tileheight="16" tilecount="112" columns="16">
 <image source="cavern.png" width="256" height="112"/>
 <tile id="16">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="17">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="18">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,8 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="25">
  <properties>
   <property name="unaVia" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="26">
  <properties>
   <property name="unaVia" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="27">
  <properties>
   <property name="unaVia" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="28">
  <objectgroup draworder="index">
   <object id="1" x="3" y="11" width="10" height="5"/>
  </objectgroup>
 </tile>
 <tile id="39">
  <objectgroup draworder="index">
   <object id="1" x="0" y="12" width="16" height="4"/>
  </objectgroup>
  <animation>
   <frame tileid="39" duration="180"/>
   <frame tileid="40" duration="180"/>
   <frame tileid="41" duration="180"/>
   <frame tileid="42" duration="180"/>
  </animation>
 </tile>
 <tile id="44">
  <animation>
   <frame tileid="44" duration="120"/>
   <frame tileid="45" duration="120"/>
   <frame tileid="46" duration="120"/>
   <frame tileid="47" duration="120"/>
  </animation>
 </tile>
</tileset>
