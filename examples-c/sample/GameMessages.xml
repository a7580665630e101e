<?xml version="1.0" ?>
<GameMessages>
  <_ProtocolInfo><RECORD>
    <ServiceID TYPE="UBYT">5</ServiceID>
    <ProtocolDescription TYPE="STR">Messages of an invented game</ProtocolDescription>
  </RECORD></_ProtocolInfo>
  <MSG_NEWOBJECT><RECORD>
    <_MsgName TYPE="STR" NOXFER="TRUE">MSG_NEWOBJECT</_MsgName>
    <Data TYPE="STR"></Data>
  </RECORD></MSG_NEWOBJECT>
  <MSG_EMOTE><RECORD>
    <GlobalID TYPE="GID"></GlobalID>
    <Mood TYPE="BYT">-1</Mood>
    <Volume TYPE="FLT">0.5</Volume>
    <Text TYPE="WSTR"></Text>
  </RECORD></MSG_EMOTE>
</GameMessages>
