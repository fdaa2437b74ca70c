<?xml version="1.0" encoding="UTF-8"?>
<archetype-descriptor xmlns="https://maven.apache.org/plugins/maven-archetype-plugin/archetype-descriptor/1.1.0" name="nline">
  <requiredProperties>
    <!-- The project line-lengths gets the class LineLengthsJob, and 2026-lab gets My2026LabJob. -->
    <requiredProperty key="className">
      <defaultValue>#foreach($word in ${artifactId.replaceFirst("^[^A-Za-z0-9]+", "").replaceFirst("^(?![A-Za-z])", "my").replaceFirst("^my(?=[0-9])", "my-").split("[^A-Za-z0-9]+")})${word.substring(0, 1).toUpperCase()}${word.substring(1)}#{end}Job</defaultValue>
    </requiredProperty>
    <!-- Maven leaves a file of that name out of a jar, so it gets its name only here. -->
    <requiredProperty key="gitignore"><defaultValue>.gitignore</defaultValue></requiredProperty>
  </requiredProperties>
  <fileSets>
    <fileSet filtered="true" packaged="true" encoding="UTF-8"><directory>src/main/java</directory></fileSet>
    <fileSet filtered="true" packaged="true" encoding="UTF-8"><directory>src/test/java</directory></fileSet>
    <fileSet><directory>src/main/resources</directory></fileSet>
    <fileSet><directory>src/test/resources</directory></fileSet>
    <fileSet><directory>.github</directory></fileSet>
    <fileSet filtered="true" encoding="UTF-8">
      <directory/>
      <includes><include>README.md</include><include>__gitignore__</include></includes>
    </fileSet>
  </fileSets>
</archetype-descriptor>
