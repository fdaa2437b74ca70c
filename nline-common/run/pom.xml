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

  <artifactId>nline-run</artifactId>
  <description>Compiles and runs a plain Hadoop program. It is the command "nline run".</description>

  <properties>
    <nline.run.jar.skip>false</nline.run.jar.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.nline</groupId>
      <artifactId>nline-common</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-commons</artifactId>
      <version>${asm.version}</version>
    </dependency>
    <!-- Older Hadoops brought these two, so many programs use them and do not say so. -->
    <dependency>
      <groupId>commons-lang</groupId>
      <artifactId>commons-lang</artifactId>
      <version>2.6</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>commons-beanutils</groupId>
      <artifactId>commons-beanutils</artifactId>
      <version>1.11.0</version>
      <scope>runtime</scope>
    </dependency>
    <!-- Hadoop and its logger go into the standalone jar, but not to a project that uses this one. -->
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client</artifactId>
      <optional>true</optional>
      <!-- Only Hadoop's servers need these large ones. -->
      <exclusions>
        <exclusion><groupId>io.netty</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.apache.curator</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.bouncycastle</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-mapreduce-client-app</artifactId> <!-- to follow or kill a job under Kerberos -->
      <version>${hadoop.version}</version>
      <optional>true</optional>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-reload4j</artifactId>
      <version>1.7.36</version>
      <optional>true</optional>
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
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.8.0</version>
        <dependencies>
          <dependency>
            <groupId>dev.nline</groupId>
            <artifactId>nline-jars</artifactId>
            <version>${nline.version}</version>
          </dependency>
        </dependencies>
        <executions>
          <execution>
            <id>standalone</id>
            <phase>package</phase>
            <goals><goal>single</goal></goals>
            <configuration>
              <!-- The launcher sets this when it builds a job, which has no use for this jar. -->
              <skipAssembly>${nline.run.jar.skip}</skipAssembly>
              <!-- "nline jar" takes the kit from the thin one. -->
              <descriptorRefs>nline-thin,nline-standalone</descriptorRefs>
              <attach>false</attach>
              <archive>
                <manifestEntries>
                  <Main-Class>dev.nline.internal.run.RunCommand</Main-Class>
                  <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                </manifestEntries>
              </archive>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
