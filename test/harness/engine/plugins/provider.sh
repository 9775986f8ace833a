# usage: bash provider.sh PORT PACKAGE
# Asks providers.js for a stand-in provider, prints its port for the engine, and waits to be ended.
exec 3<>"/dev/tcp/127.0.0.1/$1"
request=$2
for name in PWD KUBECONFIG ${!AWS_@} ${!GOOGLE_@} ${!ARM_@} ${!STAND_IN_@}; do request+=$'\n'"$name=${!name}"; done
printf '%s\n\n' "$request" >&3
exec cat <&3
