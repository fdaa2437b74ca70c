#!/bin/sh
# "nline new": copies a live job or recipe under a new name. The launcher passes the checkout first.
set -eu
root=$1
shift

refuse() {
  printf 'nline new: %s\n' "$2" | tr -d '\000-\011\013-\037' >&2
  exit "$1"
}
usage="usage: nline new NAME [--from JOB-OR-RECIPE] [--dir DIR] [--package a.b.c] [--exercise]"

name='' from=textbook dir='' package='' solution=''
while [ $# -gt 0 ]; do
  case $1 in
    -h | --help) echo "$usage" && exit 0 ;;
    --exercise) solution='/The solution starts here/,/The solution ends here/{/starts here/!d;s|//.*|// TODO: write this part.|;}' && shift && continue ;;
    --from=?* | --dir=?* | --package=?*) option=${1%%=*} value=${1#*=} ;;
    --from | --dir | --package) [ -n "${2:-}" ] || refuse 2 "$usage"; option=$1 value=$2 && shift ;;
    -*) refuse 2 "$usage" ;;
    *) [ -z "$name" ] || refuse 2 "$usage"; option=NAME value=$1 ;;
  esac
  case $option in --from) from=$value ;; --dir) dir=$value ;; --package) package=$value ;; *) name=$value ;; esac
  shift
done
[ -n "$name" ] || refuse 2 "$usage"

letters=abcdefghijklmnopqrstuvwxyz
case $name in
  -* | *[!${letters}0-9-]* | *- | *--*) refuse 2 "a name is small letters, digits and single hyphens, as in line-lengths" ;;
esac
case .$package. in
  ..) ;;
  *[!${letters}0-9_.]* | *.[!$letters]* | .java.* | .dev.nline.*) refuse 2 "--package must be a package of your own in small letters, as in com.example.grades" ;;
esac
keywords="abstract assert boolean break byte case catch char class const continue default do double else enum extends
  false final finally float for goto if implements import instanceof int interface long native new null package
  private protected public return short static strictfp super switch synchronized this throw throws transient true
  try void volatile while"
kit_names="archetype classic engine format bench benchmarks benchmarksspark check checks cli cluster common counting help input integrationtests internal
  it jar jars line mapred mapreduce output plain recipes resume run shell testkit text watch"
words=$(echo "$name" | sed 's/^[0-9]/my-&/') # a Java name starts with a letter
plain_name=$(echo "$words" | tr -d -)
for word in $keywords $kit_names; do
  [ "$plain_name" != "$word" ] || refuse 2 "the name $name is taken, by Java or by the kit"
done
for word in $keywords; do
  case .$package. in *".$word."*) refuse 2 "--package cannot hold the Java keyword $word" ;; esac
done
group=${package:-dev.nline}
package=${package:-dev.nline.$plain_name}
class=$(echo "$words" | awk -F- '{ for (i = 1; i <= NF; i++) printf "%s%s", toupper(substr($i, 1, 1)), substr($i, 2) }')

# What to copy: a whole module, whose classes start with one word; the classic classes; or one recipe.
case $from in *[!${letters}0-9-]*) from=none ;; esac
template=$root/nline-$from
main=$(sed -n 's|.*<job.class>\(.*Job\)</job.class>.*|\1|p' "$template/pom.xml" 2>/dev/null) || main=''
main_class=${class}Job
if [ -n "$main" ]; then
  old_package=${main%.*} && old_class=${main##*.} && old_class=${old_class%Job} && new_class=$class
  files=$(cd "$template" && find src -type f)
elif [ "$from" = classic ]; then
  template=$root/docs old_package=dev.nline.classic old_class=WordCountDriver new_class=WordCountDriver main_class=WordCountDriver
  files=$(cd "$template" && find src -path '*/classic/*' -name '[A-Z]*.java')
else
  template=$root/docs old_package=dev.nline.recipes new_class=${class}Job
  recipe=$(grep -rl "[( ]name = \"$from\"," "$template/src/main") ||
    refuse 2 "--from must name a job, such as wordcount or parity, a recipe, such as textbook, or classic"
  old_class=$(basename "$recipe" .java)
  files=$(cd "$template" && find src -name "$old_class.java" -o -name "${old_class}Test.java")
fi
if [ -n "$solution" ] && ! grep -qs 'The solution starts here' "${recipe:-/none}"; then
  refuse 2 "--exercise goes with --from top, join, secondary-sort or index"
fi
old_folder=$(echo "$old_package" | tr . /) new_folder=$(echo "$package" | tr . /)
suffixes=$(echo "$files" | sed -n "s|.*/$old_class\(..*\)\.java$|\1|p" | paste -s -d '|' -)

target=${dir:-$root/nline-$name}
if [ -e "$target" ] || [ -L "$target" ]; then refuse 1 "$target already exists"; fi
mkdir -p -- "$(dirname -- "$target")"
draft=$(CDPATH='' cd -- "$(dirname -- "$target")" && pwd)/.new-$$
trap 'rm -rf "$draft"' EXIT
trap 'exit 130' INT TERM

# A copy is there to be changed, so it loses what its classes declared of themselves.
echo "$files" | while IFS= read -r file; do
  copy=$draft/$(echo "$file" | sed "s|/java/$old_folder/|/java/$new_folder/|; s|/$old_class\([^/]*\)$|/$new_class\1|")
  mkdir -p "$(dirname "$copy")"
  case $file in
    *.java)
      sed -E -e "s/^package $old_package([.;])/package $package\1/" -e "s/name = \"$from\"/name = \"$name\"/" \
        -e "s/\"nline\.$from\./\"nline.$plain_name./" \
        -e "$solution" -e '/The solution (starts|ends) here/d' \
        -e '/^ *@(NoSharedState|AcceptsPackedSplits)( \/\/.*)?$/d' -e '/^import .*\.(NoSharedState|AcceptsPackedSplits);/d' \
        -e "s/([^A-Za-z0-9])$old_class((${suffixes:-Test})?([^A-Za-z0-9]|\$))/\1$new_class\2/g" "$template/$file" >"$copy"
      ;;
    *) cp "$template/$file" "$copy" ;;
  esac
done

skeleton=$root/docs/archetype/src/main/resources/archetype-resources
pom=$template/pom.xml readme=$skeleton/README.md logs='main test'
if [ "$from" = classic ]; then # its jar goes to a cluster, which has log settings of its own
  classic=$root/nline-common/driver/src/scripts/classic
  pom=$classic/pom-template.xml readme=$classic/README.md logs=test
fi
property() { sed -n "s|.*<$1>\(.*\)<.*|\1|p" "$template/pom.xml"; }
version=$(property nline.version)

# Only the POM's own names stand two spaces in.
sed -e "s|>HADOOP<|>$(property hadoop.version)<|; s|>NLINE<|>$version<|" \
  -e "s|^  <groupId>[^<]*|  <groupId>$group|; s|^  <artifactId>[^<]*|  <artifactId>nline-$name|" \
  -e "s|^  <version>[^<]*|  <version>1.0-SNAPSHOT|; s|<job.class>[^<]*|<job.class>$package.$main_class|" \
  "$pom" | awk -v limits="${solution:+yes}" '{ print } /maven-surefire-plugin/ { surefire = 1 }
    limits && surefire && /<configuration>/ {
      surefire = 0
      print "          <!-- An endless loop does not answer to an interrupt, so each test has a thread of its own. -->"
      print "          <properties>"
      print "            <configurationParameters>"
      print "              junit.jupiter.execution.timeout.default = 60 s"
      print "              junit.jupiter.execution.timeout.thread.mode.default = separate_thread"
      print "              junit.jupiter.execution.timeout.mode = disabled_on_debug"
      print "            </configurationParameters>"
      print "          </properties>"
    }' >"$draft/pom.xml"
{
  if [ -n "$solution" ]; then
    # The task is the first paragraph under its heading in the tutorial.
    printf '# Your task\n\n'
    awk -v heading="## $from:" 'BEGIN { RS = "" } found { print; exit } index($0, heading) == 1 { found = 1 }' \
      "$root/docs/tutorials/7-exercises.md"
    printf '\nFill in the places marked TODO in src/main/java. You are done when "mvn test" passes.\n\n'
  fi
  # A job says what it does in its @Command.
  does=$(find "$draft/src/main" -name "$main_class.java" -exec cat {} + | tr -s ' \n' ' ' |
    sed -n 's/.*@Command( *name = "[^"]*", description = "\([^"]*\)".*/\1/p' | sed 's/[&/\]/\\&/g')
  sed -e "s/^Counts words with a plain.*/${does:-&}/" -e "s/\${artifactId}/nline-$name/; s/\${className}/$main_class/; s/\${package}/$package/" "$readme"
} >"$draft/README.md"
for part in $logs; do
  mkdir -p "$draft/src/$part/resources"
  cp "$root/docs/src/$part/resources/log4j.properties" "$draft/src/$part/resources"
done

if [ -n "$dir" ]; then
  cp "$skeleton/__gitignore__" "$draft/.gitignore"
  cp -R "$skeleton/.github" "$draft"
  repository=$(cd "$draft" && mvn -B -o -X validate 2>/dev/null </dev/null | sed -n 's/.*Using local repository at //p')
  if ! ls "$repository/dev/nline/nline-testkit/$version"/*.jar "$repository/dev/nline/nline-jars/$version"/*.jar >/dev/null 2>&1; then
    echo "nline: installing the kit in your local Maven repository..." >&2
    log=$(cd "$root" && mvn -B -q install -Dquick -pl nline-common/jars,integration-tests/testkit -am 2>&1 </dev/null) ||
      refuse 1 "installing the kit failed: $log"
  fi
  mv -- "$draft" "$target"
  case $dir in */*) ;; *) dir=./$dir ;; esac
  case $dir in *[!${letters}A-Z0-9_./-]*) dir="'$(printf %s "$dir" | sed "s/'/'\\\\''/g")'" ;; esac # it will be pasted
  printf 'Made %s from %s. Run it with ./nline %s, and test it with mvn verify there.\n' "$dir" "$from" "$dir" | tr -d '\000-\011\013-\037'
else
  mv -- "$draft" "$target"
  if ! grep -q "<module>nline-$name</module>" "$root/pom.xml"; then
    pom=$(awk -v line="    <module>nline-$name</module>" '/<\/modules>/ && !added++ { print line } { print }' "$root/pom.xml")
    printf '%s\n' "$pom" >"$root/pom.xml"
  fi
  echo "Made nline-$name from $from, and added it to the build. Run it with ./nline $name"
fi
