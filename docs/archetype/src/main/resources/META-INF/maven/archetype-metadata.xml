<?xml version="1.0" encoding="UTF-8"?>
<archetype-descriptor xmlns="https://maven.apache.org/plugins/maven-archetype-plugin/archetype-descriptor/1.1.0" name="nline">
  <requiredProperties>
    <!-- The project line-lengths gets the class LineLengthsJob. -->
    <requiredProperty key="className">
      <defaultValue>#foreach($word in ${artifactId.split("[^A-Za-z0-9]+")})${word.substring(0, 1).toUpperCase()}${word.substring(1)}#{end}Job</defaultValue>
    </requiredProperty>
  </requiredProperties>
  <fileSets>
    <fileSet filtered="true" packaged="true" encoding="UTF-8"><directory>src/main/java</directory></fileSet>
    <fileSet filtered="true" packaged="true" encoding="UTF-8"><directory>src/test/java</directory></fileSet>
    <fileSet><directory>src/main/resources</directory></fileSet>
    <fileSet><directory>src/test/resources</directory></fileSet>
    <fileSet><directory>src/assembly</directory></fileSet>
    <fileSet filtered="true" encoding="UTF-8">
      <directory/>
      <includes><include>README.md</include></includes>
    </fileSet>
  </fileSets>
</archetype-descriptor>
