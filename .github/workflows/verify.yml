name: verify

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        java: [17, 25]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: | # the last one is the default
            8
            ${{ matrix.java }}
          cache: maven
      - run: JAVA8_HOME=${JAVA_HOME_8_X64:?} mvn -B -ntp verify -Pfull
      - run: ./nline jar parity nline-parity/target/for-java-8.jar
      - run: mvn -B -ntp test -pl nline-common/mapreduce -am -Dtested.classes="$PWD/nline-parity/target/for-java-8.jar"
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: logs-${{ matrix.java }}
          path: |
            **/target/*-reports
            **/target/container-logs
            **/target/hadoop.log

  # Local jobs only. The mini clusters and pipe need a POSIX system.
  laptop:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - run: >-
          mvn -B -ntp verify -pl nline-wordcount,nline-parity,docs -am -Dsurefire.failIfNoSpecifiedTests=false
          -Dtest=WordCountJobTest,ParityJobTest,TextbookTest,AverageTest,TopTest,TaskTesterTest
      - run: java -jar nline-parity/target/nline-parity-standalone.jar docs/samples/one-to-nineteen.txt - -n 3 | grep 'odd.100'
      - if: runner.os == 'macOS'
        run: seq 19 | ./nline recipes pipe --command 'wc -l' -n 19 - - | grep 19
