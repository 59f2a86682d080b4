'use client'
import { type ReactNode, useState } from 'react'
import {
  type TextFieldProps as AriaProps,
  TextField as AriaTextField,
  FieldError,
  Input,
  Label,
  Text,
  TextArea,
} from 'react-aria-components'
import { CONTROL, HINT, LABEL, TALL } from './field-styles'

export interface TextFieldProps extends Omit<AriaProps, 'className' | 'children'> {
  label: string
  hideLabel?: boolean
  hint?: ReactNode
  error?: string
  placeholder?: string
  /** Sets the text in the monospaced font. */
  code?: boolean
  multiline?: boolean
  /** A control beside the input. */
  action?: ReactNode
}

export function TextField({
  label,
  hideLabel,
  hint,
  error,
  placeholder,
  code,
  multiline,
  action,
  ...props
}: TextFieldProps) {
  const Control = multiline ? TextArea : Input
  return (
    <AriaTextField
      autoComplete="off"
      spellCheck="false"
      validationBehavior="aria"
      isInvalid={!!error}
      {...props}
      className="flex min-w-0 flex-1 flex-col gap-1.5"
    >
      <Label className={hideLabel ? 'sr-only' : LABEL}>{label}</Label>
      <div className="flex items-center gap-1.5">
        <Control
          placeholder={placeholder}
          className={`${CONTROL} ${code ? 'font-mono text-xs' : ''} ${multiline ? TALL : ''}`}
        />
        {action}
      </div>
      {hint && !error && (
        <Text slot="description" className={HINT}>
          {hint}
        </Text>
      )}
      <FieldError className="text-xs text-bad">{error}</FieldError>
    </AriaTextField>
  )
}

interface CommitFieldProps extends Omit<TextFieldProps, 'onChange'> {
  value: string
  onCommit(text: string): void
  /** Says why the text cannot be committed. */
  refuse?(text: string): string | undefined
  /** Keeps spaces at either end, as a password must. */
  verbatim?: boolean
}

/** For text that is only meaningful when whole, such as a name: it is handed over on Enter or on leaving the field. */
export function CommitField({ value, onCommit, refuse, verbatim, error, ...props }: CommitFieldProps) {
  const [typed, setTyped] = useState<string>()
  const text = (verbatim ? typed : typed?.trim()) ?? value
  const changed = text !== value
  const refusal = changed ? refuse?.(text) : undefined
  function commit() {
    if (refusal) return
    if (changed) onCommit(text)
    setTyped(undefined)
  }
  return (
    <TextField
      {...props}
      value={typed ?? value}
      error={refusal ?? error}
      onChange={setTyped}
      onBlur={commit}
      onKeyDown={(event) => (event.key === 'Enter' ? commit() : event.continuePropagation())}
    />
  )
}
