<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.nline</groupId>
    <artifactId>nline</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>nline-integration-tests</artifactId>
  <description>Both jobs, the launcher and the docs, end to end, on MiniDFS and MiniYARN.</description>

  <dependencies>
    <dependency>
      <groupId>dev.nline</groupId>
      <artifactId>nline-wordcount</artifactId>
      <version>${nline.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.nline</groupId>
      <artifactId>nline-parity</artifactId>
      <version>${nline.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.nline</groupId>
      <artifactId>nline-recipes</artifactId>
      <version>${nline.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.nline</groupId>
      <artifactId>nline-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <configuration>
          <skip>true</skip>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <nline.checkout>${project.basedir}/..</nline.checkout>
            <nline.version>${nline.version}</nline.version>
            <maven.home>${maven.home}</maven.home>
            <maven.repository>${settings.localRepository}</maven.repository>
            <!-- The test kit's own settings, also for tests that are no @JobTest. -->
            <log4j.configuration>dev/nline/testkit/log-to-file.properties</log4j.configuration>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
