<GameFile>
  <PropertyGroup Name="Scene" Type="Node" Version="3.10.0.0" />
  <Content ctype="GameProjectContent">
    <Content>
      <Animation Duration="0" Speed="1" />
      <ObjectData Name="Node" ctype="GameNodeObjectData">
        <Children>
          <AbstractNodeData Name="fire" Tag="7" ctype="ParticleObjectData">
            <Position X="480" Y="200" />
            <Scale ScaleX="2" ScaleY="1" />
            <FileData Type="Normal" Path="fire.plist" Plist="" />
            <BlendFunc Src="770" Dst="771" />
          </AbstractNodeData>
          <AbstractNodeData Name="missing" ctype="ParticleObjectData">
            <FileData Type="Normal" Path="missing.plist" Plist="" />
          </AbstractNodeData>
        </Children>
      </ObjectData>
    </Content>
  </Content>
</GameFile>
