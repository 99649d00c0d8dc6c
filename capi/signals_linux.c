/* Go's runtime takes signals from the program that loads it, and .NET and Mono do not survive that:
 * they turn faults into exceptions, and stop threads for their collectors, by signals of their own.
 * This file gives back all that Go does not need. */
#define _GNU_SOURCE
#include <link.h>
#include <signal.h>
#include <stddef.h>
#include <stdbool.h>
#include <stdint.h>
#include <ucontext.h>

static struct sigaction host_actions[NSIG], go_fault_action;
static sigset_t host_mask;
static uintptr_t code_start, code_end; /* of this library */

static uintptr_t faulting_instruction(const ucontext_t *context) {
#if defined(__x86_64__)
    return (uintptr_t)context->uc_mcontext.gregs[REG_RIP];
#elif defined(__aarch64__)
    return (uintptr_t)context->uc_mcontext.pc;
#else
#error "the C interface is for amd64 and arm64"
#endif
}

/* A nil pointer in Go's code must become a panic, and any other fault is the host's. */
static void route_fault(int number, siginfo_t *info, void *context) {
    const struct sigaction *host = &host_actions[number];
    uintptr_t at = faulting_instruction(context);
    if (at >= code_start && at < code_end) {
        sigset_t all;
        sigfillset(&all);
        pthread_sigmask(SIG_BLOCK, &all, NULL); /* until this handler returns */
        go_fault_action.sa_sigaction(number, info, context);
    } else if (host->sa_handler == SIG_DFL || host->sa_handler == SIG_IGN) {
        signal(number, SIG_DFL);
        raise(number);
    } else if (host->sa_flags & SA_SIGINFO) {
        host->sa_sigaction(number, info, context);
    } else {
        host->sa_handler(number);
    }
}

static int find_own_code(struct dl_phdr_info *object, size_t size, void *unused) {
    (void)size, (void)unused;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        uintptr_t start = object->dlpi_addr + object->dlpi_phdr[i].p_vaddr, end = start + object->dlpi_phdr[i].p_memsz;
        if (object->dlpi_phdr[i].p_type == PT_LOAD && (uintptr_t)route_fault >= start && (uintptr_t)route_fault < end) {
            code_start = start;
            code_end = end;
        }
    }
    return code_end != 0;
}

/* This priority runs before Go's own constructor, whose threads inherit the mask that it sets. They then
 * take no signal that is meant for the host, whose handler would overrun a goroutine's small stack. */
__attribute__((constructor(101))) static void save_handlers(void) {
    for (int number = 1; number < NSIG; number++) sigaction(number, NULL, &host_actions[number]);
    sigset_t for_host;
    sigfillset(&for_host);
    sigdelset(&for_host, SIGPIPE);
    sigdelset(&for_host, SIGSYS);
    pthread_sigmask(SIG_BLOCK, &for_host, &host_mask);
}

/* This one runs after it, since the linker puts Go's object first. */
__attribute__((constructor)) static void restore_handlers(void) {
    dl_iterate_phdr(find_own_code, NULL);
    sigaction(SIGSEGV, NULL, &go_fault_action);
    for (int number = 1; number < NSIG; number++) {
        /* Go preempts its own threads by SIGURG, and survives a closed socket by SIGPIPE. It passes on
         * those that are not for it. It never blocks SIGPROF, so a profiler's handler keeps SA_ONSTACK. */
        bool needed = number == SIGURG || number == SIGPIPE || number == SIGSEGV || number == SIGPROF;
        if (!needed) sigaction(number, &host_actions[number], NULL);
    }
    struct sigaction router = host_actions[SIGSEGV];
    router.sa_sigaction = route_fault;
    router.sa_flags = (router.sa_flags & ~SA_RESETHAND) | SA_SIGINFO | SA_ONSTACK;
    sigaction(SIGSEGV, &router, NULL);
    pthread_sigmask(SIG_SETMASK, &host_mask, NULL);
}
