<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>GROUP</groupId>
  <artifactId>NAME</artifactId>
  <version>VERSION</version>

  <properties>
    <!-- The jar is for the cluster's Java. The tests run here, with the nline kit, which needs 17. -->
    <maven.compiler.release>8</maven.compiler.release>
    <maven.compiler.testRelease>17</maven.compiler.testRelease>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <hadoop.version>HADOOP</hadoop.version>
    <nline.version>NLINE</nline.version>
  </properties>

  <dependencies>
    <!-- "provided" means that the cluster has it. -->
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client</artifactId>
      <version>${hadoop.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.nline</groupId>
      <artifactId>nline-testkit</artifactId>
      <version>${nline.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>6.1.3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <!-- The jar has no Main-Class. With one, "hadoop jar" would give your class's name to main as its first argument. -->
  <build>
    <finalName>${project.artifactId}</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
      </plugin>
    </plugins>
  </build>

  <!-- With -Dquick, only the jar is built. -->
  <profiles>
    <profile>
      <id>quick</id>
      <activation><property><name>quick</name></property></activation>
      <properties><maven.test.skip>true</maven.test.skip></properties>
    </profile>
  </profiles>
</project>
