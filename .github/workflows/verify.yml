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
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - run: mvn -B -ntp verify -Pfull
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: logs-${{ matrix.java }}
          path: |
            **/target/*-reports
            **/target/container-logs
            **/target/hadoop.log
