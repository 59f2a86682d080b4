/** Three streams that straighten into the rows of a table. */
export function Logo({ className = 'size-5.5' }: { className?: string }) {
  return (
    <svg viewBox="0 0 32 32" className={className} aria-hidden="true">
      <rect width="32" height="32" rx="8" className="fill-accent" />
      <path
        d="M7 8.5c6 0 5 3 11 3h7M7 16h18M7 23.5c6 0 5-3 11-3h7"
        className="fill-none stroke-on-accent"
        strokeWidth="2.4"
        strokeLinecap="round"
      />
    </svg>
  )
}
