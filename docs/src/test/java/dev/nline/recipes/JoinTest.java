package dev.nline.recipes;

import static dev.nline.testkit.JobResultAssert.assertThat;

import dev.nline.testkit.Engine;
import dev.nline.testkit.JobRunner;
import dev.nline.testkit.JobTest;

class JoinTest {
  @JobTest
  void pairsEachOrderWithItsShop(JobRunner runner) throws Exception {
    runner
        .input("shops.csv", "id,town", "1,Oslo", "2,Lima", "3,Pune")
        .input("orders.csv", "shop,item", "2,tea", "1,rice", "2,salt", "9,oil");
    String in = runner.inputFolder().toString();

    assertThat(
            runner.run(
                new Join(),
                in + "/shops.csv",
                in + "/orders.csv",
                runner.outputFolder().toString()))
        .hasRows("1\tOslo\trice", "2\tLima\tsalt", "2\tLima\ttea");
  }

  @JobTest(Engine.LOCAL)
  void takesItsKeyFromAnyColumnFillsShortRowsAndMatchesNoEmptyKey(JobRunner runner)
      throws Exception {
    runner
        .input("shops.csv", "town,id,phone", "Lima,2", "Nowhere,,1")
        .input("orders.csv", "id,item", ",oil", "2,dim sum");
    String in = runner.inputFolder().toString();

    assertThat(
            runner.run(
                new Join(),
                "--column",
                "id",
                in + "/shops.csv",
                in + "/orders.csv",
                runner.outputFolder().toString()))
        .hasRows("2\tLima\t\tdim sum");
  }

  @JobTest
  void pairsEveryLeftRowWithEveryRightRowInOrder(JobRunner runner) throws Exception {
    runner
        .input("left.csv", "id,name", "1,Rex", "1,Lee")
        .input("right.csv", "id,name", "1,Lu", "1,Ra", "1,Lu");
    String in = runner.inputFolder().toString();

    assertThat(
            runner.run(
                new Join(),
                "-n",
                "1",
                in + "/left.csv",
                in + "/right.csv",
                runner.outputFolder().toString()))
        .hasRows(
            "1\tLee\tLu", "1\tLee\tLu", "1\tLee\tRa", "1\tRex\tLu", "1\tRex\tLu", "1\tRex\tRa");
  }
}
