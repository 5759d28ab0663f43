<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.wavesmith</groupId>
    <artifactId>wavesmith</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>wavesmith-api</artifactId>
  <description>The public Java API</description>

  <dependencies>
    <dependency>
      <groupId>dev.wavesmith</groupId>
      <artifactId>wavesmith-ir</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.wavesmith</groupId>
      <artifactId>wavesmith-binary</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.wavesmith</groupId>
      <artifactId>wavesmith-isa</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.wavesmith</groupId>
      <artifactId>wavesmith-amdgpu</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.wavesmith</groupId>
      <artifactId>wavesmith-spirv</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.wavesmith</groupId>
      <artifactId>wavesmith-execution</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
