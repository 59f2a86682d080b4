'use client'
import Link from 'next/link'
import type { ComponentProps, ReactNode } from 'react'
import { Button as AriaButton, type ButtonProps as AriaButtonProps } from 'react-aria-components'
import { Spinner } from './spinner'

const VARIANTS = {
  primary: 'bg-accent text-on-accent shadow-control hover:bg-accent-strong',
  secondary: 'border border-edge bg-raised shadow-control hover:bg-wash',
  quiet: 'text-soft hover:bg-wash hover:text-ink',
  danger: 'bg-bad text-surface shadow-control hover:opacity-90',
}
const SIZES = { icon: 'size-7', small: 'h-7 px-2.5 text-xs', medium: 'h-8 px-3', large: 'h-10 px-4' }

interface Look {
  variant?: keyof typeof VARIANTS
  size?: keyof typeof SIZES
  icon?: ReactNode
  className?: string
  children?: ReactNode
}

const classesOf = ({ variant = 'secondary', size = 'medium', className = '' }: Look) =>
  `inline-flex shrink-0 cursor-pointer items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap transition-colors disabled:pointer-events-none disabled:opacity-45 ${VARIANTS[variant]} ${SIZES[size]} ${className}`

export function Button({
  variant,
  size,
  className,
  icon,
  children,
  ...props
}: Look & Omit<AriaButtonProps, keyof Look>) {
  return (
    <AriaButton {...props} className={classesOf({ variant, size, className })}>
      {props.isPending ? <Spinner /> : icon}
      {children}
    </AriaButton>
  )
}

export function LinkButton({ variant, size, className, icon, children, ...props }: Look & ComponentProps<typeof Link>) {
  return (
    <Link {...props} className={classesOf({ variant, size, className })}>
      {icon}
      {children}
    </Link>
  )
}
