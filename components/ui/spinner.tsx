import { LoaderCircle } from 'lucide-react'

export const Spinner = ({ className = '' }: { className?: string }) => (
  <LoaderCircle className={`motion-safe:animate-spin ${className}`} />
)
