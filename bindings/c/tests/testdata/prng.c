/* Wine 8 lacks the bcryptprimitives.dll that Go draws random bytes from. This stands in for it. */
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T length) { return RtlGenRandom(data, (ULONG)length); }
