# shellcheck shell=bash
# Sourced by the other scripts. It installs .NET, Mono and the old SDK that the packages are built against, if they
# are missing, and puts them on the PATH. They come from conda-forge, so it needs micromamba.

csharp_tools=${LOCKSTEP_TOOLS:-${TMPDIR:-/tmp}/lockstep-tools}/csharp
export DOTNET_ROOT=$csharp_tools/dotnet/lib/dotnet
export PATH=$DOTNET_ROOT:$PATH:$csharp_tools/mono/bin
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_NOLOGO=1
export DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
export MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false # leave no server running
old_sdk=$csharp_tools/dotnet5/lib/dotnet

install_tool() {
	local prefix=$csharp_tools/$1
	shift
	[[ -d $prefix/conda-meta ]] || micromamba create -y -q -p "$prefix" -c conda-forge "$@"
}

# The old SDK's Roslyn 3.8 takes its basic types from the assemblies of .NET Core 3.1. These facades send the compiler
# to .NET Standard 2.0 for them, so that the generator loads in Unity and Visual Studio. They are never shipped.
write_facades() {
	local forwards name
	forwards=$(monodis --typedef "$old_sdk/sdk/5.0.100/ref/netstandard.dll" |
		awk '$2 ~ /^System\.[^\/]*$/ { print ".class extern forwarder " $2 " { .assembly extern netstandard }" }')
	mkdir -p "$old_sdk/facades"
	for name in System.Collections System.Runtime.Extensions System.Runtime; do
		{
			echo ".assembly extern netstandard { .publickeytoken = (CC 7B 13 FF CD 2D DD 51) .ver 2:0:0:0 }"
			echo ".assembly $name { .ver 4:2:2:0"
			monodis "$old_sdk/packs/NETStandard.Library.Ref/2.1.0/ref/netstandard2.1/$name.dll" | sed -n '/\.publickey = /,/^}/p'
			echo "$forwards"
		} >"$old_sdk/facades/$name.il"
		ilasm /dll /quiet "$old_sdk/facades/$name.il" >/dev/null
	done
}

install_tool dotnet dotnet-sdk=10.0.401
install_tool dotnet5 --no-deps dotnet-sdk=5.0.100
install_tool mono mono=6.12.0.199
[[ -f $old_sdk/facades/System.Runtime.dll ]] || write_facades
