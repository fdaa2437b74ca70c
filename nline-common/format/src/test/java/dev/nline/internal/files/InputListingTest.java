package dev.nline.internal.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InputListingTest {
  @TempDir java.nio.file.Path folder;

  private void touch(String... names) throws IOException {
    for (String name : names) {
      FileUtils.touch(folder.resolve(name).toFile());
    }
  }

  private List<String> list(String... typed) throws IOException {
    InputListing listing = new InputListing(Job.getInstance());
    for (String name : typed) {
      listing.add(folder + "/" + name, Storage.parse(folder + "/" + name, new Configuration()));
    }
    return listing.files().stream().map(file -> file.name().replace(folder + "/", "")).toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a[1].txt",
        "a, b (c).txt",
        "12:30.txt",
        "_x",
        ".x",
        "{a,b}",
        "*",
        "50%20#?",
        "${x}",
        "a\\b"
      })
  void takesANameThatExistsLiterally(String name) throws IOException {
    touch(name, "a1.txt", "a");
    assertThat(list(name)).containsExactly(name);
  }

  @Test
  void readsFoldersRecursivelyByNameWithoutHiddenNames() throws IOException {
    touch("in/z", "in/deep/b:1", "in/a", "in/_SUCCESS", "in/.hidden/x");
    assertThat(list("in")).containsExactly("in/a", "in/deep/b:1", "in/z");
  }

  @Test
  void goesUpFromALinkAsTheSystemDoes() throws IOException {
    touch("x", "real/inner/y");
    Files.writeString(folder.resolve("real/x"), "meant");
    Files.createSymbolicLink(folder.resolve("link"), folder.resolve("real/inner"));
    InputListing listing = new InputListing(Job.getInstance());
    listing.add("x", Storage.parse(folder + "/link/../x", new Configuration()));
    assertThat(listing.files()).extracting(InputFile::length).containsExactly(5L);
  }

  @Test
  void keepsTheOrderGiven() throws IOException {
    touch("a", "b");
    assertThat(list("b", "a")).containsExactly("b", "a");
  }

  @Test
  void expandsGlobsEvenAmongOddNames() throws IOException {
    touch("d[1]/b.txt", "d[1]/12:30.txt", "d[1]/c.log", "d[1]/_d.txt", "e/f.txt");
    assertThat(list("d[1]/*.txt")).containsExactly("d[1]/12:30.txt", "d[1]/b.txt");
    assertThat(list("*/_*")).containsExactly("d[1]/_d.txt");
    assertThat(list("*/{f,b}.txt")).containsExactly("d[1]/b.txt", "e/f.txt");
  }

  @ParameterizedTest
  @ValueSource(strings = {"nothing.txt", "*.txt", "no/such/*", "a[1.txt"})
  void namesWhatIsMissing(String name) {
    assertThatThrownBy(() -> list(name)).hasMessageContaining(name + ": no such file");
  }

  @Test
  void refusesWhatWouldBeSkippedOrCountedTwice() throws IOException {
    touch("loop/a", "broken/a", "device/a");
    Files.createSymbolicLink(folder.resolve("loop/again"), folder.resolve("loop"));
    Files.createSymbolicLink(folder.resolve("broken/gone"), folder.resolve("nowhere"));
    Files.createSymbolicLink(folder.resolve("device/zero"), java.nio.file.Path.of("/dev/zero"));
    assertThatThrownBy(() -> list("loop")).hasMessageContaining("loop/again: a link to a folder");
    assertThatThrownBy(() -> list("broken")).hasMessageContaining("broken/gone: cannot be read");
    assertThatThrownBy(() -> list("device"))
        .hasMessageContaining("device/zero: a pipe or a device");
  }
}
