import { SignInForm } from '@/components/access/sign-in-form'
import { Logo } from '@/components/shell/logo'
import { needsSetUpToken } from '@/lib/access/set-up'
import { hasUsers } from '@/lib/access/users'

export const metadata = { title: 'Sign in' }

export default async function SignInPage({ searchParams }: { searchParams: Promise<Record<string, unknown>> }) {
  const { next, token } = await searchParams
  const first = !(await hasUsers())
  return (
    <main className="flex flex-1 overflow-y-auto p-6">
      <div className="m-auto flex w-full max-w-sm flex-col items-center pb-[8vh]">
        <Logo className="size-11" />
        <h1 className="mt-5 text-xl font-semibold tracking-tight">{first ? 'Welcome to Inlet' : 'Sign in to Inlet'}</h1>
        <p className="mt-1 text-center text-soft">
          {first ? 'Create your account. You can add your team later.' : 'Any REST API, as Postgres tables.'}
        </p>
        <div className="mt-6 w-full rounded-xl border bg-surface p-6 shadow-control">
          <SignInForm
            first={first}
            next={typeof next === 'string' ? next : '/'}
            token={first && needsSetUpToken() ? String(token ?? '') : undefined}
          />
        </div>
        <p className="mt-4 text-center text-xs text-balance text-faint">
          {first ? (
            'The account is kept in your own database. No email is sent.'
          ) : (
            <>
              Forgot your password? Ask an admin, or run <code className="font-mono">inlet reset-password</code> on the
              server.
            </>
          )}
        </p>
      </div>
    </main>
  )
}
