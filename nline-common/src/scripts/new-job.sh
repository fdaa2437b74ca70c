#!/bin/sh
# "nline new": copies a live job module under a new name. The launcher passes the checkout first.
set -eu
root=$1
shift

refuse() {
  printf 'nline new: %s\n' "$2" | tr -d '\000-\011\013-\037' >&2
  exit "$1"
}
usage="usage: nline new NAME [--from JOB] [--dir DIR]"

name='' from=wordcount dir=''
while [ $# -gt 0 ]; do
  case $1 in
    -h | --help) echo "$usage" && exit 0 ;;
    --from=*) from=${1#*=} ;;
    --dir=*) dir=${1#*=} ;;
    --from) [ -n "${2:-}" ] || refuse 2 "$usage"; from=$2 && shift ;;
    --dir) [ -n "${2:-}" ] || refuse 2 "$usage"; dir=$2 && shift ;;
    -*) refuse 2 "$usage" ;;
    *) [ -z "$name" ] || refuse 2 "$usage"; name=$1 ;;
  esac
  shift
done
[ -n "$name" ] || refuse 2 "$usage"

# The name, less its hyphens, becomes a Java package; so it must not be a keyword or one of the kit's.
package=$(printf %s "$name" | tr -d -)
letters=abcdefghijklmnopqrstuvwxyz
case $name in
  [!$letters]* | *[!${letters}0-9-]* | *- | *--*) refuse 2 "a name is small letters, digits and single hyphens, as in line-lengths" ;;
esac
taken=" abstract assert boolean break byte case catch char class const continue default do double else enum extends
  false final finally float for goto if implements import instanceof int interface long native new null package
  private protected public return short static strictfp super switch synchronized this throw throws transient true
  try void volatile while bench benchmarks benchmarksspark cli cluster common counting decode help input
  integrationtests it line mapreduce positionsum recipes run testkit text "
for word in $taken; do
  [ "$package" != "$word" ] || refuse 2 "the name $name is taken, by Java or by the kit"
done

template=$root/nline-$from
old=$(sed -n 's|.*<job.class>\(dev\.nline\..*\)Job</job.class>.*|\1|p' "$template/pom.xml" 2>/dev/null) || old=''
[ -n "$old" ] || refuse 2 "--from must name a job module, such as wordcount or parity"
old_class=${old##*.}
old_package=${old%.*} && old_package=${old_package##*.}
class=$(echo "$name" | awk -F- '{ for (i = 1; i <= NF; i++) printf "%s%s", toupper(substr($i, 1, 1)), substr($i, 2) }')

# What follows the job's name in its classes' names: Job|Mapper|...
suffixes=$(find "$template/src" -name "$old_class?*.java" | sed "s|.*/$old_class||; s|\.java$||" | paste -s -d '|' -)

target=${dir:-$root/nline-$name}
if [ -e "$target" ] || [ -L "$target" ]; then refuse 1 "$target already exists"; fi

# Made beside the root POM, where Maven finds its parent even if the kit is not installed.
draft=$root/.new-$$
trap 'rm -rf "$draft"' EXIT
trap 'exit 130' INT TERM
(cd "$template" && find pom.xml src -type f) | while IFS= read -r file; do
  copy=$draft/$(echo "$file" | sed "s|/nline/$old_package/|/nline/$package/|; s|/$old_class\([^/]*\)$|/$class\1|")
  mkdir -p "$(dirname "$copy")"
  case $file in
    *.java | pom.xml)
      sed -E -e "s/nline\.$old_package([.;])/nline.$package\1/g" -e "s/>nline-$from</>nline-$name</" \
        -e "s/name = \"$from\"/name = \"$name\"/" \
        -e "s/([^A-Za-z0-9])$old_class($suffixes)/\1$class\2/g" \
        "$template/$file" >"$copy"
      ;;
    *) cp "$template/$file" "$copy" ;;
  esac
done
# Longer or shorter names move line breaks, and the build checks those.
log=$(cd "$draft" && mvn -B -q spotless:apply 2>&1 </dev/null) || refuse 1 "formatting failed: $log"
rm -rf "$draft/target"
mkdir -p -- "$(dirname -- "$target")"
mv -- "$draft" "$target"

if [ -n "$dir" ]; then
  echo "Made $dir from $from. With the kit installed (mvn install -Dquick), run mvn verify there."
else
  if ! grep -q "<module>nline-$name</module>" "$root/pom.xml"; then
    pom=$(awk -v line="    <module>nline-$name</module>" '/<\/modules>/ && !added++ { print line } { print }' "$root/pom.xml")
    printf '%s\n' "$pom" >"$root/pom.xml"
  fi
  echo "Made nline-$name from $from, and added it to the build. Run it with ./nline $name"
fi
