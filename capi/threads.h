/* Locks, conditions, a clock and one pointer per thread, on POSIX and on Windows. */
#ifndef LS_THREADS_H
#define LS_THREADS_H

#include <stdint.h>
#include <stdlib.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef SRWLOCK lock;
typedef CONDITION_VARIABLE condition;
typedef DWORD thread_key;
#define LOCK_INIT SRWLOCK_INIT
#define CONDITION_INIT CONDITION_VARIABLE_INIT

static inline void prepare(lock *l, condition *c) { InitializeSRWLock(l); InitializeConditionVariable(c); }
static inline void acquire(lock *l) { AcquireSRWLockExclusive(l); }
static inline void release(lock *l) { ReleaseSRWLockExclusive(l); }
static inline void wait_for(condition *c, lock *l) { SleepConditionVariableSRW(c, l, INFINITE, 0); }
static inline void wake_all(condition *c) { WakeAllConditionVariable(c); }
static inline void yield_core(void) { SwitchToThread(); }
static inline void nap(void) { Sleep(1); }
static inline void WINAPI free_local(void *p) { free(p); }
static inline void make_key(thread_key *key) { *key = FlsAlloc(free_local); }
static inline void *get_local(thread_key key) { return FlsGetValue(key); }
static inline void set_local(thread_key key, void *p) { FlsSetValue(key, p); }

static inline int64_t steady_nanoseconds(void) {
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return count.QuadPart / rate.QuadPart * 1000000000 + count.QuadPart % rate.QuadPart * 1000000000 / rate.QuadPart;
}
#else
#include <pthread.h>
#include <sched.h>
#include <time.h>

typedef pthread_mutex_t lock;
typedef pthread_cond_t condition;
typedef pthread_key_t thread_key;
#define LOCK_INIT PTHREAD_MUTEX_INITIALIZER
#define CONDITION_INIT PTHREAD_COND_INITIALIZER

static inline void prepare(lock *l, condition *c) { pthread_mutex_init(l, NULL); pthread_cond_init(c, NULL); }
static inline void acquire(lock *l) { pthread_mutex_lock(l); }
static inline void release(lock *l) { pthread_mutex_unlock(l); }
static inline void wait_for(condition *c, lock *l) { pthread_cond_wait(c, l); }
static inline void wake_all(condition *c) { pthread_cond_broadcast(c); }
static inline void yield_core(void) { sched_yield(); }
static inline void nap(void) { nanosleep(&(struct timespec){0, 1000000}, NULL); }
static inline void make_key(thread_key *key) { pthread_key_create(key, free); }
static inline void *get_local(thread_key key) { return pthread_getspecific(key); }
static inline void set_local(thread_key key, void *p) { pthread_setspecific(key, p); }

static inline int64_t steady_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}
#endif

#endif
