<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.nline</groupId>
    <artifactId>nline</artifactId>
    <version>0.6.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>nline-common</artifactId>
  <description>LineJob and its command line. It brings the format, the mappers and the engine.</description>

  <properties>
    <!-- Its many tests run in two JVMs. Each has a folder of its own, since jobs link side files there. -->
    <test.forks>2</test.forks>
    <test.folder>${project.build.directory}/fork-${surefire.forkNumber}</test.folder>
  </properties>

  <dependencies>
    <!-- The modules below bring it too. But Maven takes each library by its shortest path, and a
         job's thin jar would lose those of the format if that path led through Hadoop. -->
    <dependency>
      <groupId>dev.nline</groupId>
      <artifactId>nline-format</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.nline</groupId>
      <artifactId>nline-mapreduce</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.nline</groupId>
      <artifactId>nline-watch</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.nline</groupId>
      <artifactId>nline-check</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.nline</groupId>
      <artifactId>nline-output</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.nline</groupId>
      <artifactId>nline-resume</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.nline</groupId>
      <artifactId>nline-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>${picocli.version}</version>
    </dependency>
    <dependency>
      <groupId>org.xerial.snappy</groupId>
      <artifactId>snappy-java</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.luben</groupId>
      <artifactId>zstd-jni</artifactId>
    </dependency>
    <dependency>
      <groupId>at.yawk.lz4</groupId>
      <artifactId>lz4-java</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>ch.qos.reload4j</groupId>
      <artifactId>reload4j</artifactId>
      <version>1.2.22</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.nline</groupId>
      <artifactId>nline-format</artifactId>
      <version>${nline.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
